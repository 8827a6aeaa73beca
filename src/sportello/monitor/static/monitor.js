// Pages work as plain forms and links. This script keeps parts of them fresh without a reload.
//
//   id + data-live   an element that is replaced by its twin from a newer copy of the page
//   data-poll="2"    while such an element has this, a newer copy is fetched every 2 seconds
//   data-in-place    a form whose answer is taken as that newer copy
//   data-confirm     a form that asks this question first
//   data-draft="key" a form whose changes are kept under that key until the server has taken them

const liveParts = () => document.querySelectorAll("[data-live]");
const scrollToEnd = (part) => part.matches(".chat") && part.scrollTo(0, part.scrollHeight);
const showOffline = (isOffline) => (document.getElementById("offline").hidden = !isOffline);

let latestRequest = 0;
let isSubmitting = false;

// Returns whether the server took the request.
async function refresh(url, options) {
  const request = ++latestRequest;
  let response, page;
  try {
    response = await fetch(url, options);
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    showOffline(true);
    return false;
  }
  showOffline(response.status >= 500 && !page.querySelector("main"));
  if (request === latestRequest && page.querySelector("main")) adopt(page, response.url);
  return response.ok;
}

function adopt(page, url) {
  const pairs = [...liveParts()].map((part) => [part, page.getElementById(part.id)]);
  if (pairs.some(([, twin]) => !twin)) {
    // Another page came back: the sign-in form, an error, or the list after a hand-over ended.
    history.replaceState(null, "", url);
    document.querySelector("main").replaceWith(page.querySelector("main"));
    return;
  }
  for (const [part, twin] of pairs) {
    if (part.isEqualNode(twin)) continue;
    // The element itself stays, so that screen readers hear of the change.
    part.replaceChildren(...twin.childNodes);
    if (!twin.dataset.poll) delete part.dataset.poll;
    scrollToEnd(part);
  }
}

async function poll() {
  const part = document.querySelector("[data-poll]");
  if (!part) return;
  await new Promise((resolve) => setTimeout(resolve, part.dataset.poll * 1000));
  if (!isSubmitting) await refresh(location.href);
  poll();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (form.dataset.draft) sessionStorage.setItem("sent-draft", form.dataset.draft);
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  if (isSubmitting) return;
  isSubmitting = true;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const field = form.querySelector("input[type=text]");
  if (field) field.value = "";
  const wasTaken = await refresh(form.action, { method: "POST", body });
  if (field && !wasTaken) field.value ||= body.get(field.name);
  isSubmitting = false;
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});

const fieldKey = (field) =>
  `draft:${field.form.dataset.draft}:${field.name}:${field.type === "checkbox" ? field.value : ""}`;

document.addEventListener("input", ({ target: field }) => {
  if (!field.form?.dataset.draft) return;
  sessionStorage.setItem(fieldKey(field), field.type === "checkbox" ? field.checked : field.value);
});

function restoreDrafts() {
  const sent = sessionStorage.getItem("sent-draft");
  sessionStorage.removeItem("sent-draft");
  if (document.querySelector("main > .notice.good")) {
    const taken = Object.keys(sessionStorage).filter((key) => key.startsWith(`draft:${sent}:`));
    taken.forEach((key) => sessionStorage.removeItem(key));
  }
  for (const field of document.querySelectorAll("[data-draft] :is(textarea, select, [type=checkbox])")) {
    const draft = sessionStorage.getItem(fieldKey(field));
    if (draft === null) continue;
    if (field.type === "checkbox") field.checked = draft === "true";
    else field.value = draft;
    field.closest("details")?.setAttribute("open", "");
  }
}

restoreDrafts();
liveParts().forEach(scrollToEnd);
poll();
