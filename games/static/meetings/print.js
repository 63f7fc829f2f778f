const choices = document.querySelector(".toolbar");
choices.addEventListener("change", () => choices.submit());
document.getElementById("print").addEventListener("click", () => window.print());
