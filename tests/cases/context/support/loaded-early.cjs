// Like a package that guards itself against patches, and loads before anything asks for async context.
const kept = Promise.prototype.then;

exports.chain = (callback) => kept.call(Promise.resolve(), callback);
exports.wait = async (callback) => {
  await new Promise(setImmediate);
  return callback();
};
