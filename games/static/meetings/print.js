const choices = document.querySelector(".toolbar");
choices.addEventListener("change", () => choices.submit());
const button = document.getElementById("print");
button.addEventListener("click", () => window.print());
button.disabled = false;
