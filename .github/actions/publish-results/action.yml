name: Publish results
description: Shows the JUnit files under SPARSEBRIDGE_JUNIT on the run's page, and keeps them.

inputs:
  lane:
    description: The name to publish them under.
    required: true
  outcome:
    description: The outcome of the step that ran the lane.
    required: true

runs:
  using: composite
  steps:
    # A lane that only compiles, or that fails before its tests, has no other result.
    - name: Record the lane as a test
      shell: bash
      env:
        LANE: ${{ inputs.lane }}
        OUTCOME: ${{ inputs.outcome }}
      run: |
        failure='<failure message="See the log of the job."/>'
        if [[ $OUTCOME == success ]]; then failure=; fi
        mkdir -p "$SPARSEBRIDGE_JUNIT"
        echo "<testsuite name=\"lane\" tests=\"1\"><testcase name=\"$LANE\">$failure</testcase></testsuite>" \
          >"$SPARSEBRIDGE_JUNIT/lane.xml"
    - uses: actions/upload-artifact@v4
      with:
        name: junit-${{ inputs.lane }}
        path: ${{ env.SPARSEBRIDGE_JUNIT }}
        overwrite: true
    - uses: test-summary/action@v2
      with:
        paths: ${{ env.SPARSEBRIDGE_JUNIT }}/**/*.xml
