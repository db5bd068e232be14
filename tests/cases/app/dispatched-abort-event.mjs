// flags: --profile app
// The app profile has an interval iterator of its own.
import "../promises/dispatched-abort-event.mjs";
