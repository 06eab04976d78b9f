// Without a validator, the page asks nothing of any other host.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#spec", validatorUrl: null });
