// The home page puts the lessons of the pupil's route in order, and marks the next step. The route is their class's, or
// the one for the age that this browser keeps.
(() => {
  const part = document.getElementById("cl-lessons");
  const { byAge, ofClass, enough, words } = JSON.parse(part.dataset.routes);
  const [route, others, nextStep] = ["cl-route", "cl-others", "cl-next"].map((id) => document.getElementById(id));
  const tiles = new Map([...others.querySelectorAll("li")].map((tile) => [Number(tile.dataset.lesson), tile]));
  const ages = [...part.querySelectorAll("[data-age]")];
  let age = null;
  try {
    age = JSON.parse(localStorage.getItem("cardlib:route"))?.age;
  } catch {}

  // The last lesson that has been begun, until enough of its questions are solved. Then the one after it.
  function following(steps) {
    const place = steps.map((tile) => "solved" in tile.dataset).lastIndexOf(true);
    const carriesOn = place >= 0 && steps[place].dataset.solved < enough;
    return { tile: steps[carriesOn ? place : place + 1], carriesOn };
  }

  function showNext(steps) {
    const { tile, carriesOn } = following(steps);
    const link = (tile ?? document.getElementById("cl-practice"))?.querySelector("a");
    nextStep.hidden = !steps.length || !link;
    for (const each of tiles.values()) each.toggleAttribute("data-next", each === tile);
    if (nextStep.hidden) return;
    Object.assign(nextStep.querySelector("a"), { href: link.href, textContent: link.textContent });
    nextStep.querySelector("p").textContent = words[carriesOn ? 1 : 0];
    nextStep.firstElementChild.innerHTML = (tile ?? steps[0]).firstElementChild.innerHTML;
  }

  function show() {
    const lessons = ofClass ?? byAge[age] ?? [];
    const steps = lessons.map((number) => tiles.get(number)).filter(Boolean);
    others.querySelector("ul").append(...tiles.values());
    route.append(...steps);
    others.open = !steps.length;
    others.hidden = steps.length === tiles.size;
    part.toggleAttribute("data-has-route", steps.length > 0);
    for (const button of ages) button.setAttribute("aria-pressed", Number(button.dataset.age) === age);
    showNext(steps);
    if (ofClass || !byAge[age]) return;
    try {
      localStorage.setItem("cardlib:route", JSON.stringify({ age, lessons }));
    } catch {}
  }

  const asking = document.getElementById("cl-age");
  for (const button of ages) {
    button.addEventListener("click", () => {
      age = Number(button.dataset.age);
      const { top } = button.getBoundingClientRect();
      show();
      scrollBy(0, button.getBoundingClientRect().top - top); // the next step has come in above it
    });
  }
  if (asking) asking.open = !byAge[age];
  show();
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
