// International domain names. The tables are large, so this is a unit apart.
import tr46 from "tr46";

export const { toASCII, toUnicode } = tr46;
