package unity

import "path"

const (
	// unset holds the settings that every importer has.
	unset          = "  externalObjects: {}\n  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
	folderImporter = "folderAsset: yes\nDefaultImporter:\n" + unset
)

func meta(guid, importer string) []byte {
	return []byte("fileFormatVersion: 2\nguid: " + guid + "\n" + importer)
}

func importerOf(asset string) string {
	switch path.Ext(asset) {
	case ".cs":
		return "MonoImporter:\n  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n" + unset
	case ".asmdef":
		return "AssemblyDefinitionImporter:\n" + unset
	case ".json":
		return "PackageManifestImporter:\n" + unset
	}
	return "TextScriptImporter:\n" + unset
}

// levelImporter names the package's importer. 11500000 is the id of the class in any script file.
func levelImporter(pack bool) string {
	script := "/Editor/SurefootImporter.cs"
	if pack {
		script = "/Editor/SurefootPackImporter.cs"
	}
	return "ScriptedImporter:\n  internalIDToNameTable: []\n  serializedVersion: 2\n" + unset +
		"  script: {fileID: 11500000, guid: " + guid(packageFolder+script) + ", type: 3}\n"
}
