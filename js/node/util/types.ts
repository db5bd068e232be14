import * as types from "../../core/values/types.ts";

export default { ...types };
