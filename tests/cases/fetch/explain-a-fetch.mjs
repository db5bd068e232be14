// flags: --explain --until 500ms --clock virtual
// Each request is reported by method and address at its own line, even on a connection that another line opened.
import { serve } from "./support/servers.mjs";

const origin = await serve((request, response) => {
  if (request.url === "/quick") response.end();
  if (request.url === "/unread") response.write("more to come");
});
await fetch(`${origin}/quick`);
fetch(`${origin}/slow?token=secret#secret`, { method: "PUT" });
export const response = await fetch(`${origin}/unread`);
new WebSocket(`${origin.replace("127.0.0.1", "me:secret@localhost")}/live?secret`);
