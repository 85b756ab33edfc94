// Refuses a file that is too large before it is sent.

const file = document.querySelector("[type=file]");
file.addEventListener("change", () => {
  const tooLarge = file.files[0]?.size > file.dataset.largest;
  file.setCustomValidity(tooLarge ? file.dataset.tooLarge : "");
  file.reportValidity();
});
