// flags: --clock virtual
// An unref'd timer fires while something else holds the loop, and is dropped when nothing does.
setTimeout(() => console.log("early"), 10).unref();
setTimeout(() => console.log("held again"), 60)
  .unref()
  .ref();
setTimeout(() => console.log("WRONG"), 5000).unref();
