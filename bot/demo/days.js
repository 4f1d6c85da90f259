// The demo's clock and its button Next day. `state`, `request` and `session` are those of SimCord's script, which follows.
import { renderTimestamp } from "./text.js";

{
  const clock = Object.assign(document.createElement("time"), { id: "demo-clock" });
  const button = Object.assign(document.createElement("button"), {
    id: "next-day",
    className: "toolbar-button",
    textContent: "Next day",
    title: "Let 24 hours pass",
  });
  const day = Object.assign(document.createElement("div"), { id: "demo-day" });
  day.append(clock, button);
  document.querySelector(".viewer-control").after(day);

  const format = new Intl.DateTimeFormat("en-US", {
    weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit",
  });
  const tick = () => {
    if (!state.snapshot) return;
    const now = new Date(Date.now() + state.snapshot.skippedSeconds * 1000);
    clock.dateTime = now.toISOString();
    clock.textContent = format.format(now);
    // Discord's clients keep "in 2 hours" up to date. SimCord words it once, when it draws the message.
    for (const time of document.querySelectorAll(".discord-timestamp")) {
      if (time.token.style !== "R") continue;
      const fresh = document.createDocumentFragment();
      renderTimestamp(fresh, time.token, { presentationTime: now });
      if (time.textContent !== fresh.textContent) time.firstChild.data = fresh.textContent;
    }
  };
  setInterval(tick, 250);

  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await request("/api/action", "POST", { kind: "next_day" });
      // A read that is under way may be from before the day's end.
      session.invalidate();
      await session.readState();
      tick();
    } finally {
      button.disabled = false;
    }
  });

  const sheet = new CSSStyleSheet();
  // The demo refreshes by itself and takes no captures. On a phone, SimCord's other tools make room as well.
  sheet.replaceSync(`
    #refresh, #capture-open { display: none; }
    #demo-day { display: flex; align-items: center; gap: 8px; font-size: 13px; white-space: nowrap; }
    #next-day { padding: 0 12px; color: white; background: var(--discord-brand); font-size: 13px; }
    #next-day:disabled { cursor: progress; opacity: 0.5; }
    @media (max-width: 760px) {
      #demo-day { flex: 1 1 100%; justify-content: space-between; }
      #demo-day ~ :not(#action-status) { display: none; }
    }
  `);
  document.adoptedStyleSheets.push(sheet);
}
