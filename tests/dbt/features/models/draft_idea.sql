select {{ this is not a template
