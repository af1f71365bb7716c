// Prints what Argdown's own parser makes of standard input.
const argdown = require("@argdown/core");

const application = new argdown.ArgdownApplication();
const plugins = [new argdown.ParserPlugin(), new argdown.DataPlugin(), new argdown.ModelPlugin()];
for (const plugin of plugins) application.addPlugin(plugin, plugin === plugins[0] ? "parse" : "model");
const request = { input: require("node:fs").readFileSync(0, "utf8"), process: ["parse", "model"], logLevel: "none" };
const response = application.run(request);

const errors = ["lexerErrors", "parserErrors", "exceptions"].flatMap((name) => response[name] ?? []);
const things = [...Object.values(response.statements ?? {}), ...Object.values(response.arguments ?? {})];
console.log(JSON.stringify({
  errors: errors.map((error) => error.message),
  title: response.frontMatter?.title,
  sections: (response.sections ?? []).map((section) => section.title),
  things: Object.fromEntries(things.map(({ title, members, tags, data }) => [
    title, { texts: members.filter((member) => !member.isReference).map((member) => member.text), tags, data },
  ])),
  relations: (response.relations ?? []).map(({ from, to, relationType }) => [from.title, to.title, relationType]),
}));
