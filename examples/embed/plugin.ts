import { add } from "host:game";

let score: number = 0;
setInterval(() => {
  score = add(score, 10);
  console.log(`score ${score}`);
  while (score === 30); // A bug, which ends this plug-in and nothing else.
}, 1000);
