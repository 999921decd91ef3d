import { EventEmitter, once } from "node:events";
import t from "tap";
import { protocols } from "../support/model-protocols.js";
import { failure, rig, vendors } from "../tool/rig.js";

const errorEvent = 'event: error\ndata: {"type":"error","error":{"code":503,"message":"Overloaded"}}\n\n';

for (const vendor of vendors) {
  const model = `${vendor}/m`;

  t.test(`${vendor}: text arrives before the reply ends`, async (t) => {
    const client = new EventEmitter();
    const heard = once(client, "text");
    const { ask } = await rig(t, {
      model,
      reply: () => ({ text: "Größe: 三 pages", inputTokens: 120, beforeEnd: () => heard }),
    });
    const pieces = [];
    const { details } = await ask({}, { onText: (text) => pieces.push(text) && client.emit("text") });
    t.strictSame(pieces, ["Größe:", " 三", " pages"]);
    t.match(details, { text: "Größe: 三 pages", truncated: false, usage: { inputTokens: 120, outputTokens: 7 } });
  });

  t.test(`${vendor}: a server that always streams, or never does, is understood`, async (t) => {
    const answer = { text: "Two words", ending: "complete" };
    const whole = { status: 200, body: protocols[vendor].whole(answer) };
    const headers = { "content-type": "text/event-stream" };
    const events = { status: 200, body: protocols[vendor].events(answer).join(""), headers };
    const { ask, requests } = await rig(t, { model, reply: ({ streamed }) => (streamed ? whole : events) });
    const pieces = [];
    await ask({}, { onText: (text) => pieces.push(text) });
    t.strictSame([...pieces, (await ask()).details.text, requests.length], ["Two words", "Two words", 2]);
  });

  t.test(`${vendor}: a stream that fails is never taken for an answer`, async (t) => {
    const endings = [
      [{ beforeEnd: (response) => response.end() }, "model_unavailable", "broke off"],
      [{ beforeEnd: (response) => response.socket.end() }, "model_unavailable", "connection"],
      [{ beforeEnd: (response) => response.end(errorEvent) }, "model_unavailable", /Overloaded|broke off/],
      [
        { beforeEnd: (response) => response.end("data: {oops\n\nevent: message_delta\ndata: {oops\n\n") },
        "malformed_reply",
        "malformed",
      ],
      [{ ending: "refused" }, "refused", "refused"],
      [{ status: 200, body: "<html>" }, "malformed_reply", "event stream"],
    ];
    const { ask } = await rig(t, { model, reply: (_, index) => endings[index][0] });
    for (const [, code, message] of endings) t.match(await failure(ask({}, { onText() {} })), { code, message });
  });
}

t.test("a reader of the stream is told when the answer starts again", async (t) => {
  const reply = (_, index) => (index ? "Whole answer" : { text: "Half an", beforeEnd: (response) => response.end() });
  const { ask } = await rig(t, { model: ["anthropic/m", "openai/m"], reply });
  let streamed = "";
  const { details } = await ask({}, { onText: (text) => (streamed += text) });
  t.equal(streamed, "Half an\n\n[That answer failed. Starting again.]\n\nWhole answer");
  t.equal(details.text, "Whole answer");
});

t.test("an exception in onText ends the call, and no model is blamed", async (t) => {
  const { ask, requests } = await rig(t, { model: ["anthropic/m", "openai/m"] });
  const bug = new TypeError("mine");
  const onText = () => {
    throw bug;
  };
  t.equal(await failure(ask({}, { onText })), bug);
  t.equal(requests.length, 1);
});
