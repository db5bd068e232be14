import streams from "../stream.ts";

export default streams.promises;
