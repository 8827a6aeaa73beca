// node talk.mjs '{"url", "options", "session", "messages", "count"}' prints what the server emits.

import { io } from "socket.io-client";

const { url, options, session = null, messages = [], count } = JSON.parse(process.argv[2]);
const socket = io(url, { reconnection: false, ...options });
const heard = { replies: [] };

function finish() {
  console.log(JSON.stringify(heard));
  socket.close();
  setTimeout(() => process.exit(), 200); // A poll that is still open would keep Node for 30 s.
}

socket.on("connect", () => socket.emit("session_request", { session_id: session }));
socket.on("connect_error", (error) => finish((heard.error = error.message)));
socket.on("session_confirm", (id) => {
  heard.session = id;
  for (const message of messages) socket.emit("user_uttered", { session_id: id, ...message });
});
socket.on("bot_uttered", (reply) => heard.replies.push(reply) === count && finish());
