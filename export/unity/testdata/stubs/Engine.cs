using System;
using System.Collections.Generic;

namespace Stubs
{
    // What the package has told the engine, and what the engine tells it. Unity has no such class.
    public static class Outside
    {
        public static readonly List<string> Log = new List<string>();
        public static readonly HashSet<string> KeysDown = new HashSet<string>();
        public static int? ExitCode;
        public static int GizmoLines;
        // What the GUI has drawn since it was last cleared.
        public static readonly List<string> Screen = new List<string>();

        public static bool IsDown<T>(T key) => KeysDown.Count > 0 && KeysDown.Contains(key.ToString());
    }
}

namespace UnityEngine
{
    using Stubs;

    public sealed class Time
    {
        public static float fixedDeltaTime { get; set; }
    }

    public class Application
    {
        public static void Quit(int exitCode) => Outside.ExitCode = exitCode;
    }

    public class Debug
    {
        public static void Log(object message, Object context) => Outside.Log.Add($"{message}");
        public static void LogWarning(object message, Object context) => Outside.Log.Add($"warning: {message}");
        public static void LogError(object message, Object context) => Outside.Log.Add($"error: {message}");
    }

    public enum KeyCode { Space, UpArrow, DownArrow, RightArrow, LeftArrow, A, D, S, W }

    public class Input
    {
        public static bool GetKey(KeyCode key) => Outside.IsDown(key);
    }

    public struct Color
    {
        public Color(float r, float g, float b) { }
        public Color(float r, float g, float b, float a) { }
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Outside.GizmoLines++;
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main { get; } = new GameObject("Main Camera").AddComponent<Camera>();

        public float orthographicSize { get; set; } = 5;
        public float aspect { get; set; } = 16f / 9;

        // It shows 32 pixels to the unit.
        public Vector3 WorldToScreenPoint(Vector3 position) =>
            new Vector3(Screen.width / 2 + 32 * (position.x - transform.position.x), Screen.height / 2 + 32 * (position.y - transform.position.y), 0);
    }

    public class Material : Object { }

    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public Color[] colors { get; set; }
        public int[] triangles { get; set; }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
        public int sortingOrder { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public enum RigidbodyInterpolation2D { None, Interpolate, Extrapolate }

    public sealed class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType { get; set; }
        public RigidbodyInterpolation2D interpolation { get; set; }
        public Vector2 position { get; set; }
        public bool simulated { get; set; } = true;

        public void MovePosition(Vector2 position) => transform.position = this.position = position;
    }

    public sealed class PhysicsMaterial2D : Object
    {
        public float friction { get; set; }
    }

    public class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
        public bool usedByEffector { get; set; }
        public Vector2 offset { get; set; }
        public PhysicsMaterial2D sharedMaterial { get; set; }
        public float friction => sharedMaterial?.friction ?? 0.4f;
        public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
#if UNITY_2023_1_OR_NEWER
        public enum CompositeOperation { None, Merge, Intersect, Difference, Flip }
        public CompositeOperation compositeOperation { get; set; }
#else
        public bool usedByComposite { get; set; }
#endif
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; }
        public float edgeRadius { get; set; }
    }

    public sealed class PolygonCollider2D : Collider2D
    {
        public Vector2[] points { get; set; }
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public Vector2[] points { get; set; }
    }

    public sealed class CompositeCollider2D : Collider2D
    {
        public void GenerateGeometry() { }
    }

    public class PlatformEffector2D : Behaviour
    {
        public bool useOneWay { get; set; }
        public float surfaceArc { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEngine.InputSystem
{
    public enum Key { Space, UpArrow, DownArrow, RightArrow, LeftArrow, A, D, S, W }

    public class Keyboard
    {
        public static Keyboard current { get; } = new Keyboard();
        public Controls.KeyControl this[Key key] => new Controls.KeyControl { isPressed = Stubs.Outside.IsDown(key) };
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class KeyControl
    {
        public bool isPressed { get; internal set; }
    }
}

namespace UnityEditor
{
    using Object = UnityEngine.Object;

    public sealed class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => $"Assets/{assetObject.name}.prefab";
        public static T GetBuiltinExtraResource<T>(string path) where T : Object => Activator.CreateInstance<T>();
    }

    public class AssetImporter : Object { }
}

namespace UnityEditor.AssetImporters
{
    using Object = UnityEngine.Object;

    public abstract class ScriptedImporter : AssetImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext, int importQueueOffset) { fileExtensions = new[] { ext }; }
        public string[] fileExtensions { get; }
    }

    public class AssetImportContext
    {
        readonly Dictionary<string, Object> objects = new Dictionary<string, Object>();

        // In Unity only the engine makes one.
        public AssetImportContext(string path) { assetPath = path; }

        public string assetPath { get; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) => objects.Add(identifier, obj);
        public void SetMainObject(Object obj) => mainObject = objects.ContainsValue(obj) ? obj : null;
        public void DependsOnArtifact(string path) => Stubs.Outside.Log.Add($"depends on {path}");
        public void LogImportError(string msg, Object obj = null) => Stubs.Outside.Log.Add($"error: {msg}");
        public void LogImportWarning(string msg, Object obj = null) => Stubs.Outside.Log.Add($"warning: {msg}");
    }
}
