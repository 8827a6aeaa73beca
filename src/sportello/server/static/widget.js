// <script src="https://bot.example.org/chat/widget.js" defer></script>
//
// Adds a button that opens the chat page in a frame. The frame keeps the site's scripts and
// styles away from the conversation, and needs no CORS setting.
//
// With data-token-url, or a function window.sportelloToken, it tells the frame who is signed in.

(() => {
  const LABELS = {
    en: {
      open: "Open the chat",
      unread: "Open the chat: new message",
      frame: "Chat",
      failed: "The chat is not available now. Please try again later.",
    },
    it: {
      open: "Apri la chat",
      unread: "Apri la chat: nuovo messaggio",
      frame: "Chat",
      failed: "La chat ora non è disponibile. Riprova più tardi.",
    },
    zh: { open: "打开聊天", unread: "打开聊天：有新消息", frame: "聊天", failed: "聊天暂时无法使用，请稍后再试。" },
  };
  const STYLE = `
    button, iframe, p { position: fixed; z-index: 2147483000; inset: auto 20px 20px auto; border: 0; }
    button { display: grid; place-items: center; width: 56px; height: 56px; border-radius: 50%;
      background: #0f766e; box-shadow: 0 4px 16px #0004; cursor: pointer; }
    button:focus-visible { outline: 3px solid #0f766e; outline-offset: 3px; }
    button.unread::after { content: ""; position: absolute; inset: 0 0 auto auto; width: 12px;
      height: 12px; border: 2px solid #fff; border-radius: 50%; background: #d92d20; }
    svg { width: 28px; fill: none; stroke: #fff; stroke-width: 1.8; stroke-linejoin: round; }
    iframe { width: 390px; height: min(640px, 100dvh - 40px); border-radius: 18px;
      background: Canvas; color-scheme: light dark; box-shadow: 0 0 0 1px #8883, 0 12px 48px #0004; }
    button[aria-busy="true"] { opacity: 0.6; cursor: progress; }
    p { bottom: 88px; max-width: 220px; margin: 0; padding: 10px 14px; border-radius: 12px;
      background: #17211f; color: #fff; font: 14px/1.4 system-ui, sans-serif; }
    [hidden] { display: none; }
    @media (max-width: 480px) { iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; } }`;
  const BUBBLE = "M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-5l-4 3.5V17H7a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z";
  const SVG = "http://www.w3.org/2000/svg";
  const LONGEST_LOAD_MS = 20_000;

  const script = document.currentScript;
  const page = new URL("../chat", script.src);
  const language = script.dataset.lang ?? document.documentElement.lang;
  const labels = LABELS[language.slice(0, 2).toLowerCase()] ?? LABELS.en;
  if (script.dataset.lang) page.searchParams.set("lang", language);

  const failure = Object.assign(document.createElement("p"), { role: "alert", hidden: true });
  const launcher = Object.assign(document.createElement("button"), { ariaLabel: labels.open });
  const icon = launcher.appendChild(document.createElementNS(SVG, "svg"));
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", BUBBLE);

  const hasTokens = () => Boolean(script.dataset.tokenUrl || window.sportelloToken);
  let frame, deadline;
  let isReady = false;

  // The site's own storage may be blocked too. Then nothing outlasts the page.
  function stored(storage, value) {
    try {
      const name = `sportello-widget:${page.origin}${page.pathname}`;
      return value === undefined ? window[storage].getItem(name) : window[storage].setItem(name, value);
    } catch {
      return null;
    }
  }

  async function fetchToken() {
    if (window.sportelloToken) return (await window.sportelloToken()) || null;
    const response = await fetch(script.dataset.tokenUrl, {
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(LONGEST_LOAD_MS),
    });
    // Many sites answer a stranger with a redirect to their sign-in page.
    if (response.type === "opaqueredirect" || [204, 401, 403].includes(response.status)) return null;
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    const body = (await response.text()).trim();
    return (body.startsWith("{") ? JSON.parse(body).token : body) || null;
  }

  async function answerWithToken(port) {
    try {
      port.postMessage({ token: await fetchToken() });
    } catch (error) {
      console.error("Sportello could not get the sign-in token.", error);
      port.postMessage({ failed: true });
    }
  }

  // A sign-in or sign-out, here or on a page that another tab loads, reaches every open chat.
  function watchIdentity() {
    const tabs = new BroadcastChannel("sportello:identity");
    const recheck = () => frame?.contentWindow?.postMessage({ sportello: "recheck" }, page.origin);
    tabs.onmessage = recheck;
    tabs.postMessage("");
    addEventListener("sportello:identity", () => {
      recheck();
      tabs.postMessage("");
    });
  }

  function markUnread(isUnread) {
    launcher.classList.toggle("unread", isUnread);
    launcher.ariaLabel = isUnread ? labels.unread : labels.open;
  }

  function setOpen(isOpen) {
    [frame.hidden, launcher.hidden, launcher.ariaBusy] = [!isOpen, isOpen, null];
    (isOpen ? frame : launcher).focus();
    if (isOpen) frame.contentWindow.postMessage({ sportello: "opened" }, page.origin);
  }

  function giveUpIn(milliseconds) {
    clearTimeout(deadline);
    deadline = setTimeout(() => {
      if (isReady) return;
      frame.remove();
      if (launcher.ariaBusy) Object.assign(failure, { textContent: labels.failed, hidden: false });
      launcher.ariaBusy = null;
    }, milliseconds);
  }

  // The frame stays hidden until it says that it works: an error page could not be closed.
  function load() {
    if (hasTokens()) page.searchParams.set("signin", "site");
    const src = `${page}#${stored("localStorage") ?? ""}`;
    frame = Object.assign(document.createElement("iframe"), { title: labels.frame, hidden: true, src });
    frame.addEventListener("load", () => giveUpIn(1000));
    launcher.after(frame);
    giveUpIn(LONGEST_LOAD_MS);
  }

  function mount() {
    const root = document.body.appendChild(document.createElement("sportello-chat")).attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(launcher, failure);
    watchIdentity();
    // Visitors who never chat cost the server nothing; the others hear of replies while it is shut.
    if (stored("sessionStorage")) load();
  }

  launcher.addEventListener("click", () => {
    if (isReady) return setOpen(true);
    launcher.ariaBusy = "true";
    if (!frame?.isConnected) load();
  });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (failure.hidden = true));
  addEventListener("message", ({ source, origin, data, ports }) => {
    if (origin !== page.origin || source !== frame?.contentWindow) return;
    if (data?.sportello === "ready") isReady = true;
    if (data?.sportello === "ready" && launcher.ariaBusy) setOpen(true);
    if (data?.sportello === "token") answerWithToken(ports[0]);
    if (data?.sportello === "close") setOpen(false);
    if (data?.sportello === "unread") markUnread(data.isUnread);
    if (data?.sportello === "started") stored("sessionStorage", "started");
    if (data?.sportello === "keep") stored("localStorage", data.memory);
  });
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
