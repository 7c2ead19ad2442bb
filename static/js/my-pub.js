// The home page shows the pub in this cookie. It is set only when someone asks for that.

const button = document.querySelector("[data-my-pub]");
const cookie = `pub=${button.dataset.myPub}`;
const isMine = () => document.cookie.split("; ").includes(cookie);
const show = () => {
  button.textContent = isMine() ? "Forget my pub" : "Make this my pub";
};

button.addEventListener("click", () => {
  document.cookie = `${cookie}; path=/; samesite=lax; max-age=${isMine() ? 0 : 365 * 24 * 3600}`;
  show();
});
show();
button.hidden = false;
