rules:
  greeting:
    default: welcome
  opening_hours:
    slots:
      BRANCH: {required: true}
    wait: which_branch
    cases:
      central: central_hours
      harbour: harbour_hours
    fallback: unknown_branch
  due_date:
    default: __due_date
  arithmetic:
    default: __calculate
  low_confidence_fallback:
    default: not_understood
