// node:constants, the old home of the constants of os and fs.
import { constants as ofFiles } from "./fs/constants.ts";
import os from "./os.ts";

const { dlopen, errno, priority, signals } = os.constants;

export default Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...ofFiles });
