self-hosted-runner:
  labels: [amd, nvidia]
config-variables: [AMD_RUNNER, NVIDIA_RUNNER]
