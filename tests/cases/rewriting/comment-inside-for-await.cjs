// A comment between two words changes nothing.
(async () => {
  try {
    for await (/* each */ const item of [Promise.reject(new Error("refused"))]) console.log(item);
  } catch (error) {
    console.log(error.message);
  }
})();
