// tools/adapt-inspector.mjs makes this module.
declare module "node-inspect-extracted/factory" {
  export default function createInspector<Exports>(platform: Record<string, object>): Exports;
}
