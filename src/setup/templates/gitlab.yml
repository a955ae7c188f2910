# Feedback on every push. Whoever can push here can also edit this file, so its score is not a mark.
judge:
  image: rust:1-bookworm
  timeout: 30 minutes
  interruptible: true
  variables:
    # GitLab keeps only what is inside the project. A folder that starts with a dot is no part of a submission.
    JUDGE_STORE: $CI_PROJECT_DIR/.judge-store
  cache:
    key:
      files: [.gitlab/judge/settings.sh]
    paths: [.judge-store/builds]
    when: always
  script:
    - bash .gitlab/judge/judge.sh toolchains
    - bash .gitlab/judge/judge.sh install
    - bash .gitlab/judge/judge.sh suite
    - bash .gitlab/judge/judge.sh frameworks
    - bash .gitlab/judge/judge.sh run . --redact -o junit=judge-junit.xml
  artifacts:
    when: always
    reports:
      junit: judge-junit.xml
