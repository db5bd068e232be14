// node:constants, the old home of the constants of os, fs and crypto.
import { constants as ofCrypto } from "./crypto/constants.ts";
import { constants as ofFiles } from "./fs/constants.ts";
import os from "./os.ts";

const { dlopen, errno, priority, signals } = os.constants;

export default Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...ofFiles, ...ofCrypto });
