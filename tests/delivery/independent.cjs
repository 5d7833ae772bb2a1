// Other people's readers of what we send. Takes one JSON job on standard input, and prints the result.

const readers = {
  push({ keys, body }) {
    const browser = require("node:crypto").createECDH("prime256v1");
    browser.setPrivateKey(Buffer.from(keys.private, "base64url"));
    const options = { version: "aes128gcm", privateKey: browser, authSecret: keys.auth };
    return JSON.parse(require("http_ece").decrypt(Buffer.from(body, "base64"), options));
  },

  calendar({ text }) {
    const ICAL = require("ical.js");
    return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map((component) => {
      const { summary, location, startDate, endDate } = new ICAL.Event(component);
      const [start, end] = [startDate, endDate].map((time) => (time.isDate ? time.toString() : time.toJSDate()));
      return { summary, location, start, end, class: component.getFirstPropertyValue("class") };
    });
  },
};

const job = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(readers[job.reader](job)));
