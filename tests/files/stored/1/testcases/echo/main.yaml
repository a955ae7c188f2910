cases:
  - {input: 007, expected: "007"}
  - {input: "", expected: ""}
  - {input_file: two.txt, expected_file: two.txt}
