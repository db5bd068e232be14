process.env.SAVED = "before";
const saved = structuredClone({ env: process.env }).env;
process.env.SAVED = "after";
saved.COUNT = 1;
console.log(saved.SAVED, typeof saved.COUNT, Object.keys(saved).length - Object.keys(process.env).length);
