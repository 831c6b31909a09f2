// Fits the page out. Scripts add these parts and their styles, and the templates do not, so that
// a publisher's older copy of the templates gets them too.

const QUERY = new URLSearchParams(location.search);
const EMBEDDED = QUERY.has("embed");

function fitOutPage() {
  document.head.append(element("style", {}, SITE.style.css));
  document.documentElement.classList.toggle("embed", EMBEDDED);
  const title = document.querySelector("h1");
  if (SITE.style.logo)
    title?.prepend(element("img", { class: "logo", src: SITE.style.logo, alt: "" }));
  if (SITE.series?.subtitle) title?.append(" ", element("small", {}, SITE.series.subtitle));
}

/** The address of the page itself, without what only one frame or one worksheet asks for. */
function publicAddress() {
  const address = new URL(location.href);
  for (const name of ["embed", "sheet"]) if (QUERY.has(name)) address.searchParams.delete(name);
  address.hash = "";
  return address.href;
}

function addLessonKey() {
  const entry = (/** @type {string} */ mark) =>
    element("span", { class: mark }, say(`web.key.${mark}`));
  const entries = ["because", "target", "trial", "ruled_out"].map(entry);
  byId("example-pair")
    .closest("ul")
    ?.before(element("div", { class: "key" }, ...entries));
}

fitOutPage();
