{
  const operations = document.getElementById("operations");
  SwaggerUIBundle({
    domNode: operations,
    url: operations.dataset.schema,
    deepLinking: true,
    // Its default is a badge from another host.
    validatorUrl: null,
  });
}
