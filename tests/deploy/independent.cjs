// Other people's checkers. Reads one JSON job from standard input, and prints what they found.

const checks = {
  async ssml({ speech }) {
    const { check } = require("ssml-check-core");
    const options = { platform: "amazon", validateAudioFiles: false };
    return Promise.all(speech.map(async (ssml) => (await check(ssml, options)) ?? []));
  },

  async apl({ documents }) {
    const { StaticAplTemplateValidator } = require("apl-suggester");
    const found = [];
    for (const document of documents) {
      found.push(await new StaticAplTemplateValidator().validate(document));
    }
    return found;
  },

  async virtualAlexa({ model, url, token, sentences }) {
    const { VirtualAlexa } = require("virtual-alexa");
    const alexa = VirtualAlexa.Builder().interactionModelFile(model).skillURL(url).create();
    alexa.context().setAccessToken(token);
    const replies = [await alexa.launch()];
    for (const sentence of sentences) replies.push(await alexa.utter(sentence));
    return replies.map((reply) => reply.prompt());
  },
};

const job = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
checks[job.check](job).then((found) => console.log(JSON.stringify(found)));
