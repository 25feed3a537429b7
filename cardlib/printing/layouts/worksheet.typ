// Each version's questions. What is left of a page is shared out among them as room to work.

#import "pupil.typ": *
#show: paper

#let item(number, question, sort, young, senior) = context {
  let width = room.width - indent
  let (instruction, boxes) = (question.instruction, question.boxes)
  let replied = question.written or boxes > 0
  let own-room = question.parts != () or question.lines > 0
  let works = (question.written or not young) and not own-room // young pupils point and circle, and write only to count
  let (body, beside) = with-parts(question, width, card: if young { 18mm } else { 15mm }, work: works)
  let (to-write, to-choose) = if senior { (20mm, 10mm) } else { (15mm, 0mm) }
  let least = if beside or own-room { 0mm } else if question.written { to-write } else { to-choose }
  let below = if replied { reply-height + 2mm } else { 0mm }
  let reserved = least + below + gap
  block(breakable: false, spacing: 0mm, width: 100%, inset: (left: indent, bottom: reserved + 3mm), {
    place(dx: -indent, dy: -1.7mm, badge(number))
    if sort != none { block(below: 2.5mm, text(fill: accent, strong(sort))) }
    body
  })
  // This block takes a share of what is left of the page, and draws back up into the room that was reserved.
  block(spacing: 0mm, height: 1fr, layout(share => {
    let work = calc.floor(calc.min(least + share.height, 60mm) / square + 0.01) * square
    if not works or work < 2 * square { work = 0mm }
    place(top, dx: indent, dy: -reserved, squares(width, work))
    let answer = block(width: width, height: reply-height, reply(instruction, boxes))
    if replied { place(top, dx: indent, dy: work + 2mm - reserved, answer) }
  }))
}

#for (name, code, questions, lesson, sorts, ages, coloured) in data.parts {
  let (young, senior) = (ages.last() <= 10, ages.first() >= 13)
  let name = person(name)
  set text(size: if young { 11pt } else { 10pt })
  show: versioned.with(name, code, coloured)
  named(lesson, code, name)
  for (place, question) in questions.enumerate() {
    item(place + 1, question, sorts.at(place), young, senior)
  }
}
