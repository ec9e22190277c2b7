debian_install mono-mcs libmono-system-json4.0-cil
