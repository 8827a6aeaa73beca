// <script src="https://bot.example.org/chat/widget.js" defer></script>
//
// Adds a button that opens the chat page in a frame. The frame keeps the site's scripts and
// styles away from the conversation, and needs no CORS setting.

(() => {
  const LABELS = {
    en: { open: "Open the chat", unread: "Open the chat: new message", frame: "Chat" },
    it: { open: "Apri la chat", unread: "Apri la chat: nuovo messaggio", frame: "Chat" },
    zh: { open: "打开聊天", unread: "打开聊天：有新消息", frame: "聊天" },
  };
  const STYLE = `
    button, iframe { position: fixed; z-index: 2147483000; inset: auto 20px 20px auto; border: 0; }
    button { display: grid; place-items: center; width: 56px; height: 56px; border-radius: 50%;
      background: #0f766e; box-shadow: 0 4px 16px #0004; cursor: pointer; }
    button:focus-visible { outline: 3px solid #0f766e; outline-offset: 3px; }
    button.unread::after { content: ""; position: absolute; inset: 0 0 auto auto; width: 12px;
      height: 12px; border: 2px solid #fff; border-radius: 50%; background: #d92d20; }
    svg { width: 28px; fill: none; stroke: #fff; stroke-width: 1.8; stroke-linejoin: round; }
    iframe { width: 390px; height: min(640px, 100dvh - 40px); border-radius: 18px;
      background: Canvas; color-scheme: light dark; box-shadow: 0 0 0 1px #8883, 0 12px 48px #0004; }
    [hidden] { display: none; }
    @media (max-width: 480px) { iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; } }`;
  const BUBBLE = "M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-5l-4 3.5V17H7a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z";
  const SVG = "http://www.w3.org/2000/svg";

  const script = document.currentScript;
  const page = new URL("../chat", script.src);
  const language = script.dataset.lang ?? document.documentElement.lang;
  const labels = LABELS[language.slice(0, 2).toLowerCase()] ?? LABELS.en;
  if (script.dataset.lang) page.searchParams.set("lang", language);

  const frame = Object.assign(document.createElement("iframe"), { title: labels.frame, hidden: true });
  const launcher = Object.assign(document.createElement("button"), { ariaLabel: labels.open });
  const icon = launcher.appendChild(document.createElementNS(SVG, "svg"));
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", BUBBLE);

  const announceOpening = () => frame.contentWindow.postMessage({ sportello: "opened" }, page.origin);

  function markUnread(isUnread) {
    launcher.classList.toggle("unread", isUnread);
    launcher.ariaLabel = isUnread ? labels.unread : labels.open;
  }

  function setOpen(isOpen) {
    [frame.hidden, launcher.hidden] = [!isOpen, isOpen];
    markUnread(false);
    (isOpen ? frame : launcher).focus();
    if (isOpen && frame.src) announceOpening();
    else if (isOpen) frame.src = page;
  }

  function mount() {
    const root = document.body.appendChild(document.createElement("sportello-chat")).attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(launcher, frame);
    frame.addEventListener("load", () => frame.hidden || announceOpening());
    // Visitors who never chat cost the server nothing; the others hear of replies while it is shut.
    if (sessionStorage.getItem(page.href)) frame.src = page;
  }

  launcher.addEventListener("click", () => setOpen(true));
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    if (data?.sportello === "close") setOpen(false);
    if (data?.sportello === "reply") markUnread(frame.hidden);
    if (data?.sportello === "started") sessionStorage.setItem(page.href, "started");
  });
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
