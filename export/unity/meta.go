package unity

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
)

const folderImporter = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"

// guid derives an asset's identity from its path, so that it is the same in
// every export. Users' scenes refer to scripts by it: moving a script breaks them.
func guid(asset string) string {
	sum := sha256.Sum256([]byte("surefoot/" + asset))
	return hex.EncodeToString(sum[:16])
}

func meta(asset, importer string) []byte {
	return []byte("fileFormatVersion: 2\nguid: " + guid(asset) + "\n" + importer + "  userData: \n  assetBundleName: \n  assetBundleVariant: \n")
}

func importerOf(asset string) string {
	const plain = ":\n  externalObjects: {}\n"
	switch path.Ext(asset) {
	case ".cs":
		return "MonoImporter" + plain + "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n"
	case ".asmdef":
		return "AssemblyDefinitionImporter" + plain
	case ".json":
		return "PackageManifestImporter" + plain
	}
	return "TextScriptImporter" + plain
}

// levelImporter names the package's importer. 11500000 is the id of the class in any script file.
func levelImporter() string {
	return "ScriptedImporter:\n  internalIDToNameTable: []\n  externalObjects: {}\n  serializedVersion: 2\n" +
		"  script: {fileID: 11500000, guid: " + guid(packageFolder+"/Editor/SurefootImporter.cs") + ", type: 3}\n"
}
