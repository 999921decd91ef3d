import t from "tap";
import { failure, httpError, range, rig, vendors } from "../tool/rig.js";

const schema = {
  type: "object",
  properties: { total: { type: "number" } },
  required: ["total"],
  additionalProperties: false,
};

const schemaIn = ({ body }) =>
  body.output_config?.format.schema ??
  body.generationConfig?.responseJsonSchema ??
  body.response_format?.json_schema.schema;

for (const vendor of vendors) {
  t.test(`${vendor}: the schema goes to structured output, and the answer is validated`, async (t) => {
    const replies = [
      '{"total": 3}',
      '```json\n{"total": 4}\n```',
      '{"total": "3"}',
      "Three",
      { text: '{"to', ending: "truncated" },
    ];
    const { ask, requests } = await rig(t, { model: `${vendor}/m`, reply: (_, index) => replies[index] });
    t.strictSame((await ask({ schema })).details.json, { total: 3 });
    t.strictSame(schemaIn(requests[0]), schema);
    t.strictSame((await ask({ schema: JSON.stringify(schema) })).details.json, { total: 4 });
    for (const message of ["answer/total must be number", "not JSON", "cut off"]) {
      t.match(await failure(ask({ schema })), { code: "invalid_json", message });
    }
  });
}

t.test("an answer that does not match moves the chain on", async (t) => {
  const { ask } = await rig(t, { model: ["google/m", "openai/m"], reply: (_, index) => ["{}", '{"total":1}'][index] });
  t.match((await ask({ schema })).details, { json: { total: 1 }, attempts: [{ error: "required property 'total'" }] });
});

t.test("a schema that structured output would distort or refuse is asked for in another way", async (t) => {
  const map = { type: "object", additionalProperties: { type: "number" } };
  const tuple = { $schema: "http://json-schema.org/draft-07/schema#", type: "array", items: [{ type: "number" }] };
  const { ask, requests } = await rig(t, { reply: (_, index) => ['{"a":1}', "[1]", '{"a":1}'][index] });
  t.strictSame((await ask({ model: "anthropic/m", schema: map })).details.json, { a: 1 });
  t.strictSame((await ask({ schema: tuple })).details.json, [1]);
  for (const request of requests) t.ok(!schemaIn(request) && request.text.includes('{"type":"number"}'));
  await ask({ schema: map });
  t.equal(requests[2].body.response_format.json_schema.strict, false);
});

t.test("a bad schema is refused before any model is asked", async (t) => {
  const { ask, requests } = await rig(t);
  for (const bad of [{ type: "strng" }, { $ref: "#/$defs/absent" }, "{type"]) {
    t.match(await failure(ask({ schema: bad })), { code: "invalid_argument", message: /^schema / });
  }
  t.equal(requests.length, 0);
});

t.test("a schema that is too large, deep or circular is refused before any model is asked", async (t) => {
  const { ask, requests } = await rig(t);
  const refer = (level) => ({ $ref: `#/$defs/d${level}` });
  const $defs = Object.fromEntries(
    range(1, 40).map((n) => [`d${n}`, n < 40 ? { allOf: [refer(n + 1), refer(n + 1)] } : {}]),
  );
  const nested = (levels, wrap) => range(1, levels).reduce(wrap, {});
  for (const [bad, message] of [
    [{ $defs, properties: { a: refer(1) } }, "is too large"],
    [{ description: "x".repeat(100_000) }, "at most 100000 characters"],
    [nested(40, (inner) => ({ allOf: [inner, inner] })), "at most 100000 characters"],
    [nested(5000, (items) => ({ items })), "levels deep"],
    [{ $ref: "#" }, "not a valid JSON Schema"],
    [{ pattern: "(" }, "not a valid JSON Schema"],
  ]) {
    t.match(await failure(ask({ schema: bad })), { code: "invalid_argument", message });
  }
  t.equal(requests.length, 0);
});

t.test("a pattern that never ends fails its own call, pays no second model, and holds up no other call", async (t) => {
  const reply = ({ text }) => (text.includes("slow") ? `"${"a".repeat(46)}!"` : '{"total":1}');
  const { ask, requests } = await rig(t, { model: ["openai/m", "google/m"], reply });
  const slow = failure(ask({ prompt: "slow", schema: { type: "string", pattern: "^(\\w+\\s?)*$" } }));
  t.strictSame((await ask({ schema })).details.json, { total: 1 });
  t.match(await slow, { code: "invalid_argument", message: "takes over" });
  t.equal(requests.length, 2);
  t.strictSame((await ask({ schema })).details.json, { total: 1 });
});

t.test("strict mode is asked for only where OpenAI has it, and Anthropic gets no recursive schema", async (t) => {
  const { ask, requests } = await rig(t, { reply: () => '{"total":[]}' });
  const withList = (list) => ({ ...schema, properties: { total: { type: "array", ...list } } });
  const items = { type: "number" };
  for (const list of [{ items }, { items, uniqueItems: true }, { prefixItems: [items], items }, {}])
    await ask({ schema: withList(list) });
  t.strictSame(
    requests.map(({ body }) => body.response_format.json_schema.strict),
    [true, false, false, false],
  );
  await ask({ model: "anthropic/m", schema: withList({ items: { $ref: "#" } }) });
  t.ok(!schemaIn(requests[4]) && requests[4].text.includes('"$ref":"#"'));
});

for (const vendor of vendors) {
  t.test(`${vendor}: a schema that the server refuses goes into the prompt`, async (t) => {
    const reply = (request) =>
      schemaIn(request) ? httpError(400, "Invalid schema: 'pages' is too complex") : '{"total":1}';
    const { ask, requests } = await rig(t, { model: `${vendor}/m`, reply });
    t.match((await ask({ schema })).details, { json: { total: 1 }, native: vendor !== "openai" });
    t.match(requests[1].text, JSON.stringify(schema));
  });
}
