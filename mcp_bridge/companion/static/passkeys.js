// Asks for a passkey before a form is sent, and sends the answer in the field "passkey".
//   form[data-digest]           signs that digest, if the member requires a passkey
//     [data-digest-if-changed]  a tick in it: the digest to sign instead, once that is changed
//   form[data-passkey-options]  posts to that address for a challenge: to add a key, or to sign in
(() => {
  if (window.relayPasskeys) return;
  window.relayPasskeys = true;

  const supported = "PublicKeyCredential" in window;
  const toBytes = (text) =>
    Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const toText = (buffer) =>
    btoa(String.fromCharCode(...new Uint8Array(buffer)))
      .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const descriptor = (id) => ({ type: "public-key", id: toBytes(id) });
  const required = () => document.querySelector("meta[name=required-passkeys]")?.content.split(" ");

  function sign(challenge) {
    const allowCredentials = (required() ?? []).map(descriptor);
    return navigator.credentials.get({
      publicKey: { challenge, allowCredentials, userVerification: "required" },
    });
  }

  async function ask(form) {
    if (!form.dataset.passkeyOptions) {
      const tick = form.querySelector("[data-digest-if-changed]");
      const isChanged = tick && tick.checked !== tick.defaultChecked;
      const digest = isChanged ? tick.dataset.digestIfChanged : form.dataset.digest;
      return sign(Uint8Array.from(digest.match(/../g), (hex) => parseInt(hex, 16)));
    }
    const body = new URLSearchParams({ csrf_token: form.elements.csrf_token.value });
    const reply = await fetch(form.dataset.passkeyOptions, { method: "POST", body });
    const options = await reply.json();
    const challenge = toBytes(options.challenge);
    if (!options.user) return sign(challenge);
    return navigator.credentials.create({
      publicKey: {
        ...options,
        challenge,
        user: { ...options.user, id: toBytes(options.user.id) },
        excludeCredentials: options.excludeCredentials.map(({ id }) => descriptor(id)),
      },
    });
  }

  function describe({ id, rawId, type, response: signed }) {
    const response = {};
    for (const part of ["clientDataJSON", "attestationObject", "authenticatorData", "signature"]) {
      if (signed[part]) response[part] = toText(signed[part]);
    }
    return JSON.stringify({ id, rawId: toText(rawId), type, response });
  }

  function explain(form, error) {
    const reasons = {
      InvalidStateError: "This device already holds a passkey of yours.",
      NotAllowedError: "Your passkey was not used, so nothing was done. You can try again.",
      SecurityError: "Passkeys need this site’s usual name in the address bar, not a number.",
    };
    const note = Object.assign(document.createElement("p"), { className: "error passkey-problem" });
    note.setAttribute("role", "alert");
    note.textContent = supported
      ? (reasons[error.name] ?? "That did not work, so nothing was done. Reload and try again.")
      : "This browser cannot use passkeys here. Try another device.";
    form.prepend(note);
  }

  const answered = new WeakSet();
  const asking = new WeakSet();

  // Capturing, so that the page's other listeners see only the submission that really goes.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    const wanted = form.dataset.passkeyOptions || (form.dataset.digest && required());
    if (!wanted || answered.delete(form)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (asking.has(form)) return;
    asking.add(form);
    form.querySelectorAll(".passkey-problem, [name=passkey]").forEach((old) => old.remove());
    try {
      const value = describe(await ask(form));
      const field = { type: "hidden", name: "passkey", value };
      form.append(Object.assign(document.createElement("input"), field));
      answered.add(form);
      // A live update may have swapped the card meanwhile. The server checks the digest.
      if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
      form.requestSubmit(event.submitter);
    } catch (error) {
      explain(form, error);
    } finally {
      asking.delete(form);
    }
  }, true);

  for (const part of document.querySelectorAll("[data-needs-passkeys]")) part.hidden = !supported;
  for (const part of document.querySelectorAll("[data-without-passkeys]")) part.hidden = supported;
})();
