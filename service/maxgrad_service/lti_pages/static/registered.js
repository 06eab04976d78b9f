// Tells the platform that dynamic registration is over.
(window.opener || window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
