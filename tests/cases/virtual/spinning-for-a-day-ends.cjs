// flags: --clock virtual
// The step grows, so even a very long spin ends.
const until = Date.now() + 86_400_000;
while (Date.now() < until);
console.log("ended");
