// While the model writes for the editor, its notice asks how far it is. Nothing else is touched.
setInterval(async () => {
  for (const notice of document.querySelectorAll("[data-errand]")) {
    const response = await fetch(notice.dataset.errand, { redirect: "error" }).catch(() => {});
    if (response?.status === 404) delete notice.dataset.errand;
    if (!response?.ok) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("[data-errand]")) notice.replaceWith(...page.body.children);
  }
}, 2000);
