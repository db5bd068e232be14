// A capture callback takes the place of uncaughtException listeners.
const attempt = (callback) => {
  try {
    process.setUncaughtExceptionCaptureCallback(callback);
  } catch (error) {
    console.log(error.code);
  }
  console.log(process.hasUncaughtExceptionCaptureCallback());
};
process.on("uncaughtException", () => console.log("WRONG"));
attempt(42);
attempt((error) => {
  console.log("captured", error.message);
  attempt(null);
});
attempt(() => {});
throw new Error("boom");
