// Each version of a test. Its pages are worked out first, so that none is left with a single question.

#import "pupil.typ": *
#show: paper

#let (width, gap, reply-height, heading-height) = (room.width - indent, 8mm, reply-height + 2mm, 32mm)
#let score(marks, size) = box(stroke: 0.6pt + edge, radius: 1.5mm, inset: 1.6mm, [#h(size) / #strong(str(marks))])

#let free(heights, places, n) = room.height - places.map(at => heights.at(at)).sum(default: 0mm) - if n == 0 {
  heading-height + 4mm
} else { 4mm }

// The places of the questions on each page: as many as fit, and then one is moved down wherever another is alone.
#let paged(heights) = {
  let fit(places, n) = free(heights, places, n) >= 0mm
  let pages = ((0,),)
  for at in range(1, heights.len()) {
    if fit(pages.last() + (at,), pages.len() - 1) { pages.last().push(at) } else { pages.push((at,)) }
  }
  for n in range(1, pages.len()).rev() {
    let (before, here) = pages.slice(n - 1, n + 1)
    if here.len() == 1 and before.len() > 1 and fit((before.last(), ..here), n) {
      pages.at(n).insert(0, pages.at(n - 1).pop())
    }
  }
  pages
}

#for (name, code, questions, lesson, marks, work, ages, coloured) in data.parts {
  let (young, name) = (ages.last() <= 10, person(name))
  set text(size: if young { 11pt } else { 10pt })
  show: versioned.with(name, code, coloured)
  context {
    let bodies = questions.map(question => block(width: width - 16mm, {
      with-parts(question, width - 16mm, card: if young { 17mm } else { 14mm }).first()
    }))
    let replied = questions.map(question => question.written or question.boxes > 0)
    let bare = bodies.zip(replied).map(((body, more)) => {
      calc.max(measure(body).height, 6mm) + gap + if more { reply-height } else { 0mm }
    })
    // Working room gives way only if there is no other cure for a question on its own.
    let plans = (1, 0.8, 0.6, 0.4, 0).map(share => {
      let rooms = work.map(rows => calc.ceil(rows * share) * square)
      let heights = bare.zip(rooms).map(((height, more)) => height + more + if more > 0mm { 2mm } else { 0mm })
      (rooms, heights, paged(heights))
    })
    let sound((_, _, pages)) = pages.len() == 1 or pages.all(places => places.len() > 1)
    let (rooms, heights, pages) = (..plans.filter(sound), plans.first()).first()
    for (n, places) in pages.enumerate() {
      if n > 0 { pagebreak() } else {
        block(height: heading-height, spacing: 0mm, {
          named(lesson, code, name, [#strong(data.total) #h(1mm) #score(marks.sum(), 11mm)])
        })
      }
      let more = calc.floor(free(heights, places, n) / square / calc.max(1, places.filter(at => work.at(at) > 0).len()))
      for at in places {
        block(breakable: false, spacing: 0mm, width: 100%, inset: (left: indent, bottom: gap), {
          set block(spacing: 0mm)
          place(dx: -indent, dy: -1.7mm, badge(at + 1))
          place(right, dy: -1.7mm, score(marks.at(at), 4mm))
          bodies.at(at)
          let rows = if work.at(at) > 0 { rooms.at(at) + calc.clamp(more, 0, 5) * square } else { 0mm }
          if rows > 0mm { block(inset: (top: 2mm), height: rows + 2mm, squares(width, rows)) }
          let (instruction, boxes) = questions.at(at)
          if replied.at(at) { block(inset: (top: 2mm), height: reply-height, reply(instruction, boxes)) }
        })
      }
    }
  }
}
