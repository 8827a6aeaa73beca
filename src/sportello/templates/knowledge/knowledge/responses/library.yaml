responses:
  welcome: ["Hello! Ask me about opening hours or loans."]
  goodbye: ["Goodbye!", "See you soon!"]
  which_branch: ["Which branch: central or harbour?"]
  central_hours: ["The central library is open from 9 to 19."]
  harbour_hours: ["The harbour branch is open from 14 to 18."]
  unknown_branch: ["We have no branch called {BRANCH}. Try central or harbour, or type #cancel."]
  not_understood: ["Sorry, I did not understand that."]
