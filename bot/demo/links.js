// Discord shows a channel by its name, and a link to a message jumps to it. SimCord prints the ids of a
// link, or of a mention in an embed, and a click would leave for the real Discord.
{
  const CHANNELS = "https://discord.com/channels/";
  const RAW = /<#\d+>|https:\/\/discord\.com\/channels\/[\d/]*/g;
  // The demo has only one channel.
  const name = () => `#${document.getElementById("channel-name").textContent}`;

  const nameChannels = (area) => {
    const texts = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      const named = text.data.replace(RAW, (raw) => (raw.startsWith(CHANNELS) ? `${name()} › 💬` : name()));
      if (named !== text.data) text.data = named;
    }
  };
  for (const area of document.querySelectorAll("main [role=log], #message-picker")) {
    new MutationObserver(() => nameChannels(area)).observe(area, { childList: true, subtree: true });
  }

  addEventListener("click", (event) => {
    const link = event.target.closest(`a[href^="${CHANNELS}"]`);
    if (!link) return;
    event.preventDefault();
    const id = link.href.split("/").at(-1);
    document.querySelector(`.channel-message[data-message-id="${id}"]`)?.scrollIntoView({ block: "end" });
  });
}
