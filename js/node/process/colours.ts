// How many colours a terminal shows, judged from the environment as Node judges it.
import { validateInteger } from "../../core/internal/validate.ts";
import process from "../process.ts";

type Environment = Record<string, string | undefined>;

const FORCED_DEPTHS: Record<string, number | undefined> = { "": 4, true: 4, 1: 4, 2: 8, 3: 24 };
const SHOWS_16 = /ansi|color|linux|direct|^(con\d*x\d|rxvt|screen|xterm|vt100|vt220)/i;
const NAMED_16 = /^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/i;
const NAMED_MILLIONS = /^(mosh|rxvt-unicode-24bit|terminator|xterm-kitty)$/i;

function depthInContinuousIntegration(environment: Environment): number {
  const isAny = (...names: string[]) => names.some((name) => environment[name] !== undefined);
  if (isAny("CIRCLECI", "GITEA_ACTIONS", "GITHUB_ACTIONS")) return 24;
  return isAny("APPVEYOR", "BUILDKITE", "DRONE", "GITLAB_CI", "TRAVIS") || environment.CI_NAME === "codeship" ? 8 : 1;
}

function depthOfTerminal({ TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM, TERM = "" }: Environment): number {
  if (TERM_PROGRAM === "iTerm.app") return /^([0-2]\.|$)/.test(TERM_PROGRAM_VERSION ?? "") ? 8 : 24;
  if (TERM_PROGRAM === "HyperTerm" || TERM_PROGRAM === "MacTerm") return 24;
  if (TERM_PROGRAM === "Apple_Terminal") return 8;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit" || TERM.includes("truecolor")) return 24;
  if (TERM.startsWith("xterm-256")) return 8;
  if (NAMED_MILLIONS.test(TERM)) return 24;
  return COLORTERM || NAMED_16.test(TERM) || SHOWS_16.test(TERM) ? 4 : 1;
}

/** In bits. */
export function getColorDepth(environment: Environment = process.env): number {
  const { FORCE_COLOR, NODE_DISABLE_COLORS, NO_COLOR, TERM, TMUX, TF_BUILD, AGENT_NAME, CI } = environment;
  if (FORCE_COLOR !== undefined) return FORCED_DEPTHS[FORCE_COLOR] ?? 1;
  if (NODE_DISABLE_COLORS || NO_COLOR || TERM === "dumb") return 1;
  if (TMUX) return 24;
  if (TF_BUILD !== undefined && AGENT_NAME !== undefined) return 4;
  return CI === undefined ? depthOfTerminal(environment) : depthInContinuousIntegration(environment);
}

export function hasColors(count: number | Environment = 16, environment?: Environment): boolean {
  if (typeof count === "object") return hasColors(16, count);
  validateInteger(count, "count", 2);
  return count <= 2 ** getColorDepth(environment);
}
