// The host's options, with the profile already turned into switches by src/bindings/settings.cpp.
import * as settings from "native:settings";

export { settings };
