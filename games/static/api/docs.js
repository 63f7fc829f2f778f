const domNode = document.getElementById("docs");
// The default validator is an outside host.
window.SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, validatorUrl: null });
