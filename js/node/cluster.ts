// node:cluster, which tickloop leaves out. Every script is a primary with no workers.
import { withAbsent } from "./absent/exports.ts";
import EventEmitter from "./events.ts";

const SCHED_RR = 2;
const facts = {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  workers: {},
  settings: {},
  SCHED_NONE: 1,
  SCHED_RR,
  schedulingPolicy: SCHED_RR,
};

export default withAbsent("cluster", Object.assign(new (EventEmitter as unknown as new () => object)(), facts));
