// A press for several cards carries nothing that was typed or chosen on one, so it must not lose that.

const isChanged = (field) =>
  field.matches("[type=checkbox], [type=radio]")
    ? field.checked !== field.defaultChecked
    : field.value !== field.defaultValue;

// On the window and capturing, so that it comes before the passkey's prompt.
window.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-together]")) return;
  const changed = new FormData(event.target).getAll("card")
    .flatMap((id) => [...(document.getElementById(id)?.querySelectorAll("input, textarea") ?? [])])
    .find(isChanged);
  if (!changed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const note = Object.assign(document.createElement("p"), { className: "error together-problem" });
  note.setAttribute("role", "alert");
  note.textContent = "Nothing was done, because you changed this card. Answer it with its own button first.";
  document.querySelector(".together-problem")?.remove();
  changed.form.prepend(note);
  note.scrollIntoView({ block: "center" });
}, true);
