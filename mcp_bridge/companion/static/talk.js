// The microphone, spoken answers, and turns without a reload. The form works without any of it.

const form = document.querySelector("#talk");
const field = form.elements.text;
const status = form.querySelector("#talk-status");
const listenButton = form.querySelector("#listen");
const aloud = form.querySelector("#aloud input");
const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;

const MICROPHONE_PROBLEMS = {
  "not-allowed": "The microphone is blocked for this site. Allow it in your browser, or type.",
  "audio-capture": "No microphone was found. You can type instead.",
  "no-speech": "I didn't hear anything. Press Speak to try again.",
  aborted: "",
};

let sending = false;
let recognition = null;

async function send(submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.querySelector("#conversation")) {
    throw new Error(response.ok ? "You were signed out." : "That did not go through.");
  }
  for (const id of ["conversation", "pending", "waiting-count"]) {
    document.getElementById(id)?.replaceChildren(...page.getElementById(id).childNodes);
  }
  return document.querySelector("#latest .speech").textContent;
}

function announce(speech) {
  if (!aloud.checked) {
    form.querySelector("#talk-answer").textContent = speech;
    return;
  }
  const utterance = new SpeechSynthesisUtterance(speech);
  utterance.lang = form.dataset.locale;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

function listen() {
  window.speechSynthesis?.cancel(); // or it would hear itself
  recognition = Object.assign(new Recognition(), { lang: form.dataset.locale });
  recognition.onresult = (event) => {
    field.value = event.results[0][0].transcript;
    form.requestSubmit();
  };
  recognition.onerror = (event) => {
    status.textContent =
      MICROPHONE_PROBLEMS[event.error] ?? "This browser could not recognise speech. You can type.";
  };
  recognition.onend = () => {
    recognition = null;
    listenButton.setAttribute("aria-pressed", "false");
    if (status.textContent === "Listening…") status.textContent = "";
  };
  listenButton.setAttribute("aria-pressed", "true");
  status.textContent = "Listening…";
  recognition.start();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  status.textContent = "Thinking…";
  const typed = field.value;
  try {
    announce(await send(event.submitter));
    status.textContent = "";
    if (field.value === typed && !event.submitter?.name) field.value = "";
    if (!form.contains(document.activeElement)) field.focus();
    form.scrollIntoView({ block: "nearest" });
  } catch (error) {
    const cause = error instanceof TypeError ? "The server did not answer." : error.message;
    status.textContent = `${cause} Reload the page to see where things stand.`;
  } finally {
    sending = false;
  }
});

if (window.speechSynthesis) {
  aloud.parentElement.hidden = false;
  aloud.checked = localStorage.getItem("talk-aloud") === "true";
  aloud.addEventListener("change", () => {
    localStorage.setItem("talk-aloud", aloud.checked);
    speechSynthesis.cancel();
  });
}

if (Recognition) {
  listenButton.hidden = false;
  listenButton.addEventListener("click", () => (recognition ? recognition.stop() : listen()));
}
