{
  const operations = document.getElementById("operations");
  SwaggerUIBundle({
    domNode: operations,
    url: operations.dataset.schema,
    deepLinking: true,
    // Its own is a link inside a button, which a screen reader cannot tell apart.
    plugins: [({ React }) => ({ components: { DeepLink: ({ text }) => React.createElement("span", null, text) } })],
    // Its default is a badge from another host.
    validatorUrl: null,
  });
}
