const domNode = document.getElementById("docs");
// Swagger UI's default validator would call an outside host.
window.SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, validatorUrl: null });
