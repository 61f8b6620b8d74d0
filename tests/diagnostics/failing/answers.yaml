format: 1
id: answers
choices:
  push: {type: bool, default: false}
examples:
  it is asked once:
    answers:
      push: [true, false]
#                  ^ error[answers]: too many answers … asked 1 time
    expect: choose(push)
