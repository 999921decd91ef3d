import t from "tap";
import { failure, rig, vendors } from "../tool/rig.js";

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
